"""What a request passes through on its way to a view, in the order of `settings.MIDDLEWARE`."""
