"""Card files: reading CSV, TSV, XLSX and pasted rows, importing them, and writing CSV."""
