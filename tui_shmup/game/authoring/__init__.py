"""Games for people who make levels and patterns: previews, reloading and traces."""
