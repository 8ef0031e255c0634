import { Button, Select } from "./components/controls";
import { LANGUAGES, type Language, language, setLanguage, t } from "./languages/phrases";
import { lastIn, link } from "./state/address";
import { session, signOut } from "./state/session";
import { currentView, type MenuEntry, menu } from "./views";

/** Leads to where the user left the view or, from within it, to its start. */
function MenuLink({ entry }: { entry: MenuEntry }) {
  const { name, under } = currentView();
  return (
    <a
      href={name === entry && entry !== "review" ? link(entry) : lastIn(entry)}
      aria-current={under === entry ? "page" : undefined}
    >
      {t(`nav.${entry}`)}
    </a>
  );
}

export function Header({ signedIn }: { signedIn: boolean }) {
  const name = signedIn && session.value?.name;
  return (
    <header id="masthead">
      <a class="brand" href={link("analyse")}>
        <img src="static/mark.svg" alt="" />
        Decisis
      </a>
      <nav>{signedIn && menu().map((entry) => <MenuLink key={entry} entry={entry} />)}</nav>
      <div class="tools">
        {name && <span>{name}</span>}
        {name && (
          <Button kind="plain" onPress={signOut}>
            {t("sign_out")}
          </Button>
        )}
        <a href="apidocs">API</a>
        <Select
          id="language"
          aria-label={t("language")}
          choices={Object.entries(LANGUAGES) as [Language, string][]}
          value={language.value}
          onValue={setLanguage}
        />
      </div>
    </header>
  );
}
