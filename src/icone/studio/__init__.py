"""The studio's web server. The page that it serves is built from `web/`."""
