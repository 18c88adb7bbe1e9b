"""The reader turns pixels into cards. It needs the extra `scan`, and `scan.reader_process` runs it in a child process.

`outlines` finds the cards on a page, using `edges`, `print_sheets` and the `lines` of text from `ocr` or `pdfs`.
`faces` then straightens and reads each card. It gets the numbers from `glyphs`, `numbers` and `hearts`, and the words
from `name_and_text`, `lettering`, `type_and_flavour` and `spelling`.
"""

import os

# Both must be set before their libraries load. The first stops onnxruntime from sending telemetry.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"
