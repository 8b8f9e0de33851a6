// The page's side of the service worker: putting the site on the device, and taking up a new release.

const workers = navigator.serviceWorker; // There is none over plain HTTP, and in some private windows.

// Firefox ends a service worker 60 s after its last event, even in the middle of a download. A message is an event.
const NUDGE_EVERY = 1000; // milliseconds
const LOOK_EVERY = 50;
const MOST_LOOKS = 100;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Settles when a worker has come to this state, or has failed. It is kept running until then. */
function reaching(worker, state) {
  const nudging = setInterval(() => worker.postMessage("go on"), NUDGE_EVERY);
  return new Promise((resolve) => {
    const look = () => [state, "redundant"].includes(worker.state) && resolve(worker.state === state);
    worker.addEventListener("statechange", look);
    look();
  }).finally(() => clearInterval(nudging));
}

/** Firefox may give the registration a moment before it gives its worker. */
async function workerOf(registration) {
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    if (worker) return worker;
    await pause(LOOK_EVERY);
  }
  throw new Error("The service worker has failed.");
}

/** Download the site unless that has been done, and say whether it now works offline. */
export async function keepSite(onShare) {
  if (workers?.controller) return true;
  const listen = ({ data }) => data.share !== undefined && onShare(data.share);
  try {
    workers.addEventListener("message", listen);
    workers.startMessages();
    const registration = await workers.register("service-worker.js");
    if (!registration.active) onShare(0);
    return await reaching(await workerOf(registration), "activated");
  } catch {
    return false;
  } finally {
    workers?.removeEventListener("message", listen);
  }
}

/** Look for a new release now, and whenever the page comes back into view. `onReady(update)` is told of one. */
export async function watchForUpdates(onReady) {
  const registration = workers?.controller && (await workers.getRegistration());
  if (!registration) return;
  const offer = async (worker) => {
    if (!worker || !(await reaching(worker, "installed"))) return;
    onReady(async () => {
      worker.postMessage("activate");
      await reaching(worker, "activated");
      location.reload();
    });
  };
  const look = () => document.hidden || registration.update().catch(() => {}); // Being offline is no fault.
  registration.addEventListener("updatefound", () => offer(registration.installing));
  document.addEventListener("visibilitychange", look);
  offer(registration.waiting ?? registration.installing);
  look();
}
