"""This package reads cards from CSV, TSV, XLSX, JSON and pasted rows, imports them, and exports them as CSV."""
