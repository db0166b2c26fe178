"""What the page shows of runs and studies, and the changes that it asks for."""
