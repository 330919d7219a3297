"""Events and status in words. Renderers see only what the viewer's filter let through."""
