"""An event as one reader sees it. It is drawn from the stored result alone, without the engine."""
