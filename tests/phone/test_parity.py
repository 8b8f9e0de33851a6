"""The site gives the finding that Python gives, under the same corrections."""

import scanner
from tests.browsing import needs_chromium, visiting
from tests.corrected import CASES, same_finding

pytestmark = needs_chromium

ASK = """async ([bytes, corrections]) => {
    const engine = await import("./static/engine.js");
    const watch = { signal: new AbortController().signal, onProgress() {} };
    const { key } = await engine.read(new File([new Uint8Array(bytes)], "page.png"), 1, watch);
    return (await engine.ask(key, "view", { grid: 0, corrections }, watch)).found;
}"""


def test_the_same_corrections_give_the_same_finding(host):
    with visiting("phone", host.address) as visitor:
        for case in CASES.values():
            (expected,) = scanner.scan(case.data, ocr="net", corrections=case.corrections).to_json()[
                "puzzles"
            ]
            same_finding(visitor.page.evaluate(ASK, [list(case.data), case.corrections.to_json()]), expected)
