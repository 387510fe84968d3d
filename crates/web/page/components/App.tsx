import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { openPicture } from "../picture.js";
import { paste } from "../state/edit.js";
import { open } from "../state/game.js";
import { link } from "../state/saved.js";
import { complain, draft, notice, setup, tab, verdict } from "../state/store.js";
import { Button, copy, Segments } from "./controls.js";
import { PictureView } from "./PictureView.js";
import { PlayView } from "./PlayView.js";
import { SetupView } from "./SetupView.js";
import { SolveView } from "./SolveView.js";
import { UnsolvableView } from "./UnsolvableView.js";

const TABS = [
  ["setup", "Set up"],
  ["solve", "Solve"],
  ["play", "Play"],
] as const;

export function App(): JSX.Element {
  useEffect(acceptPastesAndDrops, []);
  useEffect(rescueFocus, []);
  useLayoutEffect(() => void scrollTo(0, 0), [tab.value, draft.value?.step]);
  const copied = setup.value.picture
    ? "Link copied. It has numbers, not your picture."
    : "Link copied.";
  const share = (): void => void copy(link(), copied, "The link is in the address bar.");
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="28" height="28" />
          npuzzle
        </h1>
        <nav>
          <Segments label="View" value={tab.value} options={TABS} onChange={open} />
        </nav>
        <Button look="quiet" icon="link" onClick={share}>
          Copy link
        </Button>
      </header>
      <main>
        <View />
      </main>
      <Notice />
      <footer>Nothing leaves your device. The page works offline.</footer>
    </>
  );
}

function View(): JSX.Element {
  if (tab.value === "setup") return draft.value ? <PictureView {...draft.value} /> : <SetupView />;
  if (!verdict.value.solvable) return <UnsolvableView />;
  return tab.value === "solve" ? <SolveView /> : <PlayView />;
}

function Notice(): JSX.Element {
  const shown = notice.value;
  const dismiss = (): void => {
    notice.value = null;
  };
  // A complaint stays until it is closed or something is changed.
  useEffect(() => {
    const timer = shown?.isError === false && setTimeout(dismiss, 2500 + 50 * shown.text.length);
    return () => void (timer && clearTimeout(timer));
  }, [shown]);
  return (
    <div class="notices" role="alert">
      {shown && (
        <div class={shown.isError ? "notice error" : "notice"}>
          <p>{shown.text}</p>
          <Button look="quiet" icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}

function acceptPastesAndDrops(): void {
  const accept = (event: Event, data: DataTransfer | null): void => {
    const [file, text] = [data?.files[0], data?.getData("text/plain").trimEnd()];
    if (event.target instanceof HTMLTextAreaElement && (text || !file)) return;
    event.preventDefault();
    // A spreadsheet offers its cells both as text and as a picture.
    if (file && !text?.includes("\t")) void openPicture(file);
    else if (text) {
      const problem = paste(text);
      if (problem) complain(problem);
    }
  };
  addEventListener("paste", (event) => accept(event, event.clipboardData));
  addEventListener("drop", (event) => accept(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

/** When the control that has the focus is taken away, the prompt gets it. */
function rescueFocus(): void {
  let focused: EventTarget | null = null;
  addEventListener("focusin", (event) => {
    focused = event.target;
  });
  new MutationObserver(() => {
    if (focused instanceof Node && !focused.isConnected) {
      document.querySelector<HTMLElement>(".prompt h2")?.focus({ preventScroll: true });
    }
  }).observe(document.body, { childList: true, subtree: true });
}
