"""Pictures of worlds, and the widgets that the screens share. Drawing changes nothing."""
