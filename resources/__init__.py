"""Icons and other static files, installed as `app.resources`."""
