import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { redo, undo } from "../state/history.js";
import { fragmentOf } from "../state/link.js";
import { notice } from "../state/notice.js";
import { worksOffline } from "../state/offline.js";
import { isStoring } from "../state/shelf.js";
import {
  croppable,
  go,
  isInner,
  needsGap,
  needsOrder,
  reading,
  saved,
  screen,
  setup,
  verdict,
} from "../state/store.js";
import { ConfirmView } from "./ConfirmView.js";
import { Button, copy, Segments } from "./controls.js";
import { PasteView } from "./PasteView.js";
import { CropView, GapView } from "./PictureView.js";
import { PlayView } from "./PlayView.js";
import { RecentView } from "./RecentView.js";
import { SetupView } from "./SetupView.js";
import { ShuffleView } from "./ShuffleView.js";
import { SolveView } from "./SolveView.js";
import { StraightenView } from "./StraightenView.js";
import { TapInView } from "./TapInView.js";
import { UnorderedView, UnsolvableView } from "./UnsolvableView.js";

const TABS = [
  ["board", "Set up"],
  ["solve", "Solve"],
  ["play", "Play"],
] as const;

const LOGO = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;

export function App(): JSX.Element {
  const shown = screen.value;
  const tab = shown === "goal" ? "board" : shown;
  useLayoutEffect(() => void scrollTo(0, 0), [tab]);
  const hasStage = !["paste", "shuffle", "recent"].includes(shown);
  return (
    <div class={`app ${hasStage ? "staged" : ""}`} data-screen={shown}>
      <header>
        <h1>
          <img src={LOGO} alt="" width="28" height="28" />
          npuzzle
        </h1>
        <Tools />
        {!isInner(shown) && (
          <nav>
            <Segments label="View" value={tab} options={TABS} onChange={(to) => go(to)} />
          </nav>
        )}
        {!isStoring.value && (
          <p class="problem">
            This browser will not store your work. If it is full, remove some recent puzzles.
          </p>
        )}
      </header>
      <main key={tab}>
        <View />
      </main>
      <Notice />
      <footer>Nothing leaves your device.{worksOffline.value && " The page works offline."}</footer>
    </div>
  );
}

function View(): JSX.Element {
  const [shown, picture] = [screen.value, croppable.value];
  if (shown === "paste") return <PasteView />;
  if (shown === "shuffle") return <ShuffleView />;
  if (shown === "recent") return <RecentView />;
  if (shown === "tap board") return <TapInView side="board" />;
  if (shown === "tap goal") return <TapInView side="goal" />;
  if (shown === "board" || shown === "goal") return <SetupView side={shown} />;
  if (shown === "confirm" && picture && reading.value) {
    const screenshot = reading.value.screenshot ?? picture;
    return <ConfirmView key={screenshot.image} reading={reading.value} screenshot={screenshot} />;
  }
  if (shown === "crop" && picture) return <CropView picture={picture} />;
  if (shown === "straighten" && picture) return <StraightenView picture={picture} />;
  if (shown === "gap" && picture) return <GapView picture={picture} />;
  if (needsOrder.value) return <UnorderedView />;
  if (!verdict.value.solvable) return <UnsolvableView />;
  return shown === "solve" ? <SolveView /> : <PlayView />;
}

function Tools(): JSX.Element {
  const { picture } = setup.value;
  const share = (): void => {
    const link = location.origin + location.pathname + fragmentOf(setup.value);
    const copied = picture ? "Link copied. It has numbers, not your picture." : "Link copied.";
    void copy(link, copied, `The link is ${link}`);
  };
  return (
    <div class="tools">
      <Button look="tool" icon="undo" off={saved.value.undo.length === 0} onClick={undo}>
        Undo
      </Button>
      <Button look="tool" icon="redo" off={saved.value.redo.length === 0} onClick={redo}>
        Redo
      </Button>
      <Button look="tool" icon="recent" onClick={() => go("recent")}>
        Recent
      </Button>
      <Button look="tool" icon="link" label="Copy link" off={needsGap.value} onClick={share}>
        Link
      </Button>
    </div>
  );
}

function Notice(): JSX.Element {
  const shown = notice.value;
  const dismiss = (): void => {
    notice.value = null;
  };
  // A complaint stays until it is closed or something is changed.
  useEffect(() => {
    const timer = shown?.kind === "news" && setTimeout(dismiss, 2000 + 50 * shown.text.length);
    return () => void (timer && clearTimeout(timer));
  }, [shown]);
  return (
    <div class="notices" role="alert">
      {shown && (
        <div class={shown.kind === "spoken" ? "spoken" : `notice ${shown.kind}`}>
          <p>{shown.text}</p>
          {shown.kind === "error" && (
            <Button look="tool" icon="close" label="Dismiss" onClick={dismiss} />
          )}
        </div>
      )}
    </div>
  );
}
