"""The tutorial is a scripted game that teaches the rules. Each browser's progress is kept in memory only."""
