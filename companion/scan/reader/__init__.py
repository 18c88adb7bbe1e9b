"""Reads cards from pixels. It needs the extra `scan`, and runs in a process of its own: see `scan.reader_process`.

`finding` picks the cards out of a page, from its `edges` and its `lines` of text. Each is then straightened and read
by `faces`: `glyphs`, `numbers` and `hearts` for its numbers, `wording`, `lettering`, `asides` and `mending` for its
name, tribe and text.
"""

import os

# Both are read when their library loads. Without the first, onnxruntime reports to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"
