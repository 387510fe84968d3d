/** Every level is dealt when the screen opens. So only those that exist are offered, and a tap never waits. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { add } from "../state/history.js";
import type { Setup } from "../state/model.js";
import { announce } from "../state/notice.js";
import { deal, LEVELS } from "../state/shuffle.js";
import { leave, needsOrder, setup } from "../state/store.js";
import { lengthText } from "./cells.js";
import { Button, Prompt } from "./controls.js";

export function ShuffleView(): JSX.Element {
  const help = needsOrder.value
    ? "The goal will be the picture as it is now."
    : "Your board stays under Recent.";
  return (
    <>
      <Prompt title="Shuffle">{help}</Prompt>
      <div class="levels">
        {LEVELS.map(([title, distance]) => (
          <Level key={title} {...{ title, distance }} />
        ))}
      </div>
      <div class="actions">
        <Button onClick={leave}>Cancel</Button>
      </div>
    </>
  );
}

function Level({ title, distance }: { title: string; distance: number | undefined }): JSX.Element {
  const [dealt, setDealt] = useState<Setup | "dealing…" | "none was found">("dealing…");
  useEffect(() => {
    const stop = new AbortController();
    setDealt("dealing…");
    deal(setup.value, distance, stop.signal).then(setDealt, () => {
      if (!stop.signal.aborted) setDealt("none was found");
    });
    return () => stop.abort();
  }, [setup.value]);
  const ready = typeof dealt === "string" ? null : dealt;
  const use = (): void => {
    if (ready) add("shuffle", ready);
    announce("The board is shuffled.");
  };
  const promise = distance ? `exactly ${lengthText(distance)}` : "any solvable board";
  return (
    <Button off={!ready} onClick={use}>
      {title} <span class="aside">{ready ? promise : dealt}</span>
    </Button>
  );
}
