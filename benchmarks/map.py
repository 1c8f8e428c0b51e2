"""Is a map of 20,000 words smooth? python -m benchmarks.map

Headless Chromium draws WebGL on the CPU, so the labels' own time is given apart from Plotly's.
"""

import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks import driver

# Each step moves the view as a drag does, and times what follows from it.
_PAN = """async () => {
    const chart = document.querySelector('.js-plotly-plot'), labels = [], whole = [];
    const timed = async (work, times) => {
        const began = performance.now();
        await work();
        times.push(performance.now() - began);
        await new Promise(requestAnimationFrame);
    };
    for (let step = 0; step < 30; step++) {
        const [low, high] = chart._fullLayout.xaxis.range, by = (high - low) / 200;
        await timed(() => Plotly.relayout(chart, {'xaxis.range': [low + by, high + by]}), whole);
        await timed(() => chart.emit('plotly_relayouting', {}), labels);
    }
    return [labels, whole];
}"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        driver.serving(Path(home)) as server,
        driver.chromium() as browser,
    ):
        page = browser.new_page(base_url=server.address, viewport={"width": 1280, "height": 720})
        page.goto("/map?corpus=wikipedia")
        driver.settle(page)
        began = time.perf_counter()
        page.goto("/map?corpus=wikipedia&scope=20000")
        page.locator(".word-labels text").first.wait_for(timeout=240_000)
        print(f"The map opens in {time.perf_counter() - began:.1f} s")
        for zoom in (1, 2, 4, 8):
            labels, whole = np.median(page.evaluate(_PAN), axis=1)
            shown = page.locator(".word-labels text").count()
            print(
                f"×{zoom}: {shown} labels placed in {labels:.1f} ms; all redrawn in {whole:.0f} ms"
            )
            page.get_by_role("button", name="Zoom in").click()


if __name__ == "__main__":
    main()
