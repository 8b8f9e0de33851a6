// The page's side of the service worker: putting the site on the device, and taking up a new release.

const workers = navigator.serviceWorker; // There is none over plain HTTP, and in some private windows.

/** Settles when a worker has come to this state, or has failed. */
function reaching(worker, state) {
  return new Promise((resolve) => {
    const look = () => [state, "redundant"].includes(worker.state) && resolve(worker.state === state);
    worker.addEventListener("statechange", look);
    look();
  });
}

/** Download the site unless that has been done, and say whether it now works offline. */
export async function keepSite(onShare) {
  if (workers?.controller) return true;
  const listen = ({ data }) => data.share !== undefined && onShare(data.share);
  try {
    workers.addEventListener("message", listen);
    workers.startMessages();
    const { active, waiting, installing } = await workers.register("service-worker.js");
    if (!active) onShare(0);
    return await reaching(active ?? waiting ?? installing, "activated");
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
