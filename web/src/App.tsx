import { useLayoutEffect, useRef } from "preact/hooks";
import { Header } from "./Header";
import { t } from "./languages/phrases";
import { Activity } from "./models/Activity";
import { SignIn } from "./SignIn";
import { link, place, redirect, view } from "./state/address";
import { refresh } from "./state/resources";
import { connection, session } from "./state/session";
import { currentView } from "./views";

const positions = new Map<string, number>();
history.scrollRestoration = "manual";
addEventListener("scroll", () => positions.set(place.peek(), scrollY), { passive: true });

function Main() {
  const { name, Page, allowed } = currentView();
  const main = useRef<HTMLElement>(null);
  const [wanted, here] = [view.value, place.value];
  const firstPlace = useRef<string | undefined>(here);

  useLayoutEffect(() => {
    if (wanted !== name) redirect(link(name));
    else return refresh; // what the next view finds in memory may be out of date
  }, [wanted, name]);
  useLayoutEffect(() => {
    scrollTo(0, positions.get(here) ?? 0);
    if (here === firstPlace.current) return;
    firstPlace.current = undefined;
    if (!main.current?.contains(document.activeElement))
      main.current?.focus({ preventScroll: true });
  }, [here]);

  return (
    <main ref={main} class={`view ${name}`} tabIndex={-1}>
      {wanted === name && allowed && <Page key={name} />}
      {!allowed && <h1>{t("not_allowed")}</h1>}
    </main>
  );
}

export function App() {
  const signedIn = connection.value !== "signed-out" && session.value !== undefined;
  return (
    <>
      <Header signedIn={signedIn} />
      {signedIn ? (
        <Main />
      ) : (
        <main class="view">{connection.value === "signed-out" && <SignIn />}</main>
      )}
      <aside class="notices" aria-live="polite" aria-label={t("activity")}>
        {connection.value === "offline" ? (
          <p class="warning" id="offline">
            {t("offline")}
          </p>
        ) : (
          signedIn && <Activity />
        )}
      </aside>
    </>
  );
}
