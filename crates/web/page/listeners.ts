/** What holds on every screen: pastes, shortcuts, double taps and the keyboard's focus. */

import { focusPrompt } from "./components/controls.js";
import { redo, undo } from "./state/history.js";
import { complain } from "./state/notice.js";
import { paste } from "./state/paste.js";
import { openPicture } from "./state/screenshot.js";
import { isInner, leave, screen } from "./state/store.js";

/** Two taps on one spot within this many milliseconds are a double tap. */
const DOUBLE_TAP = 450;

function isTyping({ target }: Event): boolean {
  return target instanceof HTMLTextAreaElement && !target.readOnly;
}

function accept(event: Event, data: DataTransfer | null): void {
  const [file, text] = [data?.files[0], data?.getData("text/plain").trimEnd()];
  if (isTyping(event) && (text || !file)) return;
  event.preventDefault();
  // A spreadsheet offers its cells both as text and as a picture.
  if (file && !text?.includes("\t")) return void openPicture(file);
  const problem = text && paste(text);
  if (problem) complain(problem);
}

function shortcut(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (key === "escape" && isInner(screen.value) && !event.repeat) leave();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping(event)) return;
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

/** A double tap may repeat a button. It may not go on to whatever has taken that button's place. */
function guardAgainstDoubleTaps(): void {
  let last: { control: Element; name: string | null; click: MouseEvent } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const guard = (click: MouseEvent): void => {
    const control = (click.target as Element).closest("button, label");
    // A key's click has a `detail` of 0.
    if (!control || click.detail === 0) return;
    const name = control.textContent;
    if (last && click.timeStamp - last.click.timeStamp < DOUBLE_TAP) {
      const isSameSpot = control.contains(document.elementFromPoint(last.click.x, last.click.y));
      if (isSameSpot && (control !== last.control || name !== last.name)) {
        click.preventDefault();
        click.stopPropagation();
        return;
      }
    }
    last = { control, name, click };
    // A slider moves before there is any click to refuse.
    document.body.classList.add("tapped");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.remove("tapped"), DOUBLE_TAP);
  };
  addEventListener("click", guard, { capture: true });
}

/** When the control that has the focus is taken away, the prompt gets it. */
function rescueFocus(): void {
  let focused: EventTarget | null = null;
  addEventListener("focusin", (event) => {
    focused = event.target;
  });
  new MutationObserver(() => {
    if (focused instanceof Node && !focused.isConnected) focusPrompt();
  }).observe(document.body, { childList: true, subtree: true });
}

export function listen(): void {
  addEventListener("paste", (event) => accept(event, event.clipboardData));
  addEventListener("drop", (event) => accept(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("keydown", shortcut);
  guardAgainstDoubleTaps();
  rescueFocus();
}
