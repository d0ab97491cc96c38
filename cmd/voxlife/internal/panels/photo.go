//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"math/bits"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/render3d/view"
)

func drawPhotoPanel(u *ui) {
	if u.state.Lens.IsFlat() {
		paragraph(dimText, "A photo is of a volume. Tab goes to the 3D world, and V stacks a 2D run into a sculpture.")
		return
	}
	v := u.state.Document.View
	drawActionSwitch(u, "view.photo", v.Photo.Samples > 0)
	changed := drawLooks(u, &v)
	if v.Photo.Samples > 0 {
		changed = drawEffort(u, &v.Photo) || changed
	}
	changed = drawLight(u, &v.Light) || changed
	changed = drawScenery(u, &v.Photo) || changed
	changed = drawLensAndFilm(u, &v.Photo) || changed
	if changed {
		u.tell(document.SetView{View: v})
	}
}

func drawLooks(u *ui, v *view.View) (changed bool) {
	const padding = 16
	for i, name := range view.Looks() {
		if i > 0 {
			sameLineIfRoom(imgui.CalcTextSize(name).X + padding*u.scale)
		}
		with := *v
		with.SetLook(name)
		isPresent := with.Photo == v.Photo && with.Light == v.Light && with.Background == v.Background
		if u.toggle(name, isPresent, 0) {
			*v = with
			u.tell(document.Run{On: false})
			changed = true
		}
		u.tooltip("Take a photo with the background, light and lens of this look.")
	}
	return changed
}

func drawLight(u *ui, light *view.Lighting) (changed bool) {
	imgui.SeparatorText("Light")
	return u.dials(
		dial{"Sun yaw", &light.SunYaw, -180, 180, "%.0f degrees", "Move the sun around the world."},
		dial{"Sun pitch", &light.SunPitch, 0, 90, "%.0f degrees", "Raise or lower the sun."},
		dial{"Sunlight", &light.Sunlight, 0, 4, "%.2f", "How strong the sun is."},
		dial{"Skylight", &light.Skylight, 0, 4, "%.2f", "How strong the light from all around is."},
		dial{"Glow strength", &light.Glow, 0, 8, "%.2f", "How bright the states are that glow in the View tab."},
	)
}

func drawScenery(u *ui, photo *view.Photo) (changed bool) {
	imgui.SeparatorText("Scene")
	changed = drawSky(u, &photo.Sky)
	changed = u.dials(
		dial{"Softness", &photo.Softness, 0, 1, "%.2f", "How soft the edges of shadows are."},
		dial{"Gloss", &photo.Gloss, 0, 1, "%.2f", "How shiny the cells are."},
	) || changed
	floor := namedSwitch{"Floor", &photo.Floor, "Stand the cells on a floor of the background's color."}
	return drawSwitches(u, floor) || changed
}

func drawSky(u *ui, sky *view.Sky) (changed bool) {
	kinds := []struct{ name, tip string }{
		view.NoSky:    {"none", "Use the background, and white light."},
		view.Day:      {"day", "Use a blue sky, which reddens as the sun sinks."},
		view.Gradient: {"gradient", "Fade between two colors of your own."},
	}
	u.field("Sky")
	for kind, label := range kinds {
		if kind > 0 {
			u.sameLineAfter(2)
		}
		if u.toggle(label.name, sky.Kind == view.SkyKind(kind), 0) {
			*sky = newSky(view.SkyKind(kind))
			changed = true
		}
		u.tooltip(label.tip)
	}
	if sky.Kind != view.Gradient {
		return changed
	}
	u.sameLineAfter(2)
	changed = swatch(u, "##sky top", &sky.Top) || changed
	u.tooltip("Click to change the top of the sky.")
	u.sameLineAfter(2)
	changed = swatch(u, "##sky bottom", &sky.Bottom) || changed
	u.tooltip("Click to change the bottom of the sky.")
	return changed
}

func newSky(kind view.SkyKind) view.Sky {
	if kind == view.Gradient {
		return view.Sky{Kind: kind, Top: 0x204070, Bottom: 0xf0c090}
	}
	return view.Sky{Kind: kind}
}

func drawLensAndFilm(u *ui, photo *view.Photo) (changed bool) {
	imgui.SeparatorText("Lens and film")
	changed = u.dials(
		dial{"Aperture", &photo.Aperture, 0, 1, "%.2f", "How blurred what is out of focus is."},
		dial{"Focus", &photo.Focus, -1, 1, "%.2f", "What is sharp: from far, through the center at 0, to near."},
		dial{"Bloom", &photo.Bloom, 0, 1, "%.2f", "How strong the halo around bright parts is."},
		dial{"Exposure", &photo.Exposure, -3, 3, "%+.1f stops", "Darken or brighten the photo."},
	)
	return drawSwitches(u,
		namedSwitch{"Filmic", &photo.Filmic, "Roll highlights off toward white, as film does."},
		namedSwitch{"Denoise", &photo.Denoise, "Smooth the noise that is left."},
	) || changed
}

func drawEffort(u *ui, photo *view.Photo) (changed bool) {
	const mostDoublings, mostBounces = 12, 16
	doublings := int64(bits.Len64(uint64(photo.Samples)) - 1)
	if u.slider(u.field("Samples"), &doublings, 0, mostDoublings, strconv.FormatInt(photo.Samples, 10)) {
		photo.Samples = 1 << doublings
		changed = true
	}
	u.tooltip("How many paths of light are followed for each pixel. More take longer, and leave less noise.")
	bounces := strconv.FormatInt(photo.Bounces, 10)
	changed = u.slider(u.field("Bounces"), &photo.Bounces, 1, mostBounces, bounces) || changed
	u.tooltip("How many times light may bounce.")
	return changed
}
