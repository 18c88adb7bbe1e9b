"""Card files: reading CSV, TSV, XLSX, JSON and pasted rows, importing them, and writing CSV."""
