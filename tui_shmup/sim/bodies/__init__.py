"""Dynamic bodies. They are swept to their first touch and slide on from there, so they never enter a solid."""
