// What lies over both screens: a message, and the wait for a picture to be read or drawn.

import { $, onUse, say, show } from "./dom.js";

let offer = null;
let task = null; // the AbortController of what is being waited for

/** Show a sentence, and perhaps a button {label, act}, until it is dismissed. */
export function tell(sentence, action = null, tone = "bad") {
  offer = action;
  $("message").dataset.tone = tone;
  show({ message: true, offer });
  $("sentence").textContent = sentence;
  $("offer").textContent = offer?.label ?? "";
}

export const dismiss = () => show({ message: false });
/** The {label, act} of the message on show, if it has one. */
export const offered = () => ($("message").hidden ? null : offer);
export const cancelTask = () => task?.abort();

/** Fill a progress bar; without a share, it only shows that something goes on. */
export function fill(bar, share) {
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

/**
 * Run `job(watch)` behind a progress bar with a Cancel button. It takes the place of any job before it.
 * It may give a function, which is called once the bar has gone. A failure is told, with a way to try again.
 */
export async function waitFor(words, job) {
  cancelTask();
  dismiss();
  const own = (task = new AbortController());
  const onProgress = (doing, share) => {
    if (task !== own) return;
    say($("doing"), doing);
    fill($("progress"), share);
  };
  const end = () => {
    if (task !== own) return;
    task = null;
    $("waiting").close();
  };
  own.signal.addEventListener("abort", end);
  onProgress(words);
  $("waiting").showModal();
  try {
    const then = await job({ signal: own.signal, onProgress });
    end();
    if (!own.signal.aborted) then?.();
  } catch (error) {
    end();
    if (!own.signal.aborted) tell(error.message, error.passing ? { label: "Try again", act: () => waitFor(words, job) } : null);
  }
}

onUse($("cancel"), cancelTask);
$("waiting").addEventListener("cancel", cancelTask);
onUse($("dismiss"), dismiss);
onUse($("offer"), () => {
  dismiss();
  offer.act();
});
