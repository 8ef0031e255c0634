// Choosing and dropping files.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "./controls";

type OnFiles = (files: File[]) => void;

/** The same file, named with its folders, since two folders may hold files of one name. */
const atPath = (file: File, path: string) => new File([file], path || file.name);

type FileButtonProps = {
  id: string;
  label: string;
  accept?: string[];
  takes?: "file" | "files" | "folder";
  busy?: boolean;
  onFiles: OnFiles;
};

export function FileButton({ id, label, accept, takes = "file", busy, onFiles }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button busy={busy} onPress={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        id={id}
        type="file"
        hidden
        accept={accept?.join()}
        multiple={takes !== "file"}
        {...(takes === "folder" && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          if (files.length) onFiles(files.map((file) => atPath(file, file.webkitRelativePath)));
          currentTarget.value = "";
        }}
      />
    </>
  );
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [atPath(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: File[][] = [];
  for (;;) {
    // A folder's entries come a hundred at a time.
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (!entries.length) return found.flat();
    found.push(...(await Promise.all(entries.map(filesIn))));
  }
}

async function dropped(items: DataTransferItemList): Promise<File[]> {
  const each = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [file] : [];
  });
  return (await Promise.all(each)).flat();
}

export const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");

type DropZoneProps = { kind: string; onFiles: OnFiles; children: ComponentChildren };

export function DropZone({ kind, onFiles, children }: DropZoneProps) {
  const [over, setOver] = useState(false);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a button inside does the same
    <div
      class={over ? `${kind} dropping` : kind}
      onDragOver={(event) => setOver(!!carriesFiles(event))}
      onDragLeave={() => setOver(false)}
      onDrop={async (event) => {
        setOver(false);
        if (event.dataTransfer && carriesFiles(event))
          onFiles(await dropped(event.dataTransfer.items));
      }}
    >
      {children}
    </div>
  );
}
