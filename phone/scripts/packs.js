// Reads a pack: many files as one download, which `packed` in vendor.py writes.
//
// The browser unpacks it several times as fast as Python would unpack a zip file, and it is smaller too.

/** A Map from each path to its bytes. */
export async function unpacked(response) {
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(0x0a) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(sizes.map(([path, size]) => [path, bytes.subarray(at, (at += size))]));
}
