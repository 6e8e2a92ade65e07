"""How each thing looks, made once and cached."""
