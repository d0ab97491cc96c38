package history

const gpuEngine = "gpu"

// WantsGPU reports whether the world has been asked to run on the graphics card.
func WantsGPU(h *History) bool { return h.world.Setup().Engine == gpuEngine }

// UseGPU moves the world to the graphics card, or leaves the choice to auto. No cell changes, so it is no step of undo.
func UseGPU(h *History, on bool) error {
	setup := h.world.Setup()
	setup.Engine = ""
	if on {
		setup.Engine = gpuEngine
	}
	return h.install(setup)
}
