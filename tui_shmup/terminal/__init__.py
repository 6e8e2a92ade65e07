"""Everything between the app and a real terminal: input decoding, frame encoding, pacing and a clean exit."""
