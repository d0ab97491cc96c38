//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

// #include <stdint.h>
// #include <string.h>
// static void copyTo(uintptr_t to, const void *from, size_t n) { memcpy((void *)to, from, n); }
import "C"

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

func rgb(hex uint32) imgui.Vec4 {
	part := func(shift int) float32 { return float32(uint8(hex>>shift)) / 255 }
	return imgui.Vec4{X: part(16), Y: part(8), Z: part(0), W: 1}
}

var (
	brightText     = rgb(0xdfe5f0)
	dimText        = rgb(0x8f9ab0)
	errorRed       = rgb(0xff9a8f)
	accent         = rgb(0x2f7f8f)
	hoveredAccent  = rgb(0x3a98aa)
	highlight      = rgb(0x6fd0d8)
	sunken         = rgb(0x12151c)
	surface        = rgb(0x1a1e28)
	raised         = rgb(0x2b3242)
	hoveredSurface = rgb(0x394258)
	barColor       = rgb(0x2c6674)
	gold           = rgb(0xffd24d)
)

// A theme is the style for a screen of ordinary density. Scaling rounds its sizes, so each scale starts from here.
type theme struct {
	unscaled *imgui.Style
	// mono is the font of formulas.
	mono *imgui.Font
}

const fontPixels, monoPixels = 15, 13

func addFont(ttf []byte) *imgui.Font {
	// The atlas frees the font, so it must be in the library's own memory.
	font := imgui.MemAlloc(uint64(len(ttf)))
	C.copyTo(C.uintptr_t(font), unsafe.Pointer(&ttf[0]), C.size_t(len(ttf)))
	return imgui.CurrentIO().Fonts().AddFontFromMemoryTTF(font, int32(len(ttf)))
}

// newTheme loads the fonts, and sets the sizes and colors.
func newTheme() theme {
	addFont(goregular.TTF) // the first is the default
	mono := addFont(gomono.TTF)
	style := imgui.NewEmptyStyle()
	*style.CData = *imgui.CurrentStyle().CData
	setSizes(style)
	setColors(style)
	return theme{unscaled: style, mono: mono}
}

// apply must be called between frames.
func (t theme) apply(scale float32) {
	style := imgui.CurrentStyle()
	*style.CData = *t.unscaled.CData
	style.ScaleAllSizes(scale)
	style.SetFontSizeBase(fontPixels * scale)
}

func setSizes(style *imgui.Style) {
	style.SetWindowPadding(imgui.Vec2{X: 10, Y: 8})
	style.SetFramePadding(imgui.Vec2{X: 8, Y: 4})
	style.SetItemSpacing(imgui.Vec2{X: 6, Y: 6})
	style.SetWindowBorderSize(0)
	style.SetScrollbarSize(11)
	style.SetSeparatorTextBorderSize(1)
	style.SetSeparatorTextPadding(imgui.Vec2{Y: 3})
	const rounding = 4
	style.SetFrameRounding(rounding)
	style.SetGrabRounding(rounding)
	style.SetPopupRounding(rounding)
	style.SetTabRounding(rounding)
	style.SetChildRounding(rounding)
}

func setColors(style *imgui.Style) {
	colors := style.Colors()
	for color, uses := range map[imgui.Vec4][]imgui.Col{
		brightText:    {imgui.ColText},
		rgb(0x6c768c): {imgui.ColTextDisabled},
		surface:       {imgui.ColWindowBg, imgui.ColMenuBarBg, imgui.ColScrollbarBg, imgui.ColTab},
		rgb(0x222836): {imgui.ColPopupBg, imgui.ColTitleBg},
		raised:        {imgui.ColFrameBg, imgui.ColButton, imgui.ColTitleBgActive},
		hoveredSurface: {
			imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColButtonHovered, imgui.ColHeaderHovered,
			imgui.ColTabHovered, imgui.ColSeparator, imgui.ColBorder, imgui.ColScrollbarGrab,
		},
		accent: {
			imgui.ColButtonActive, imgui.ColHeader, imgui.ColHeaderActive,
			imgui.ColTabSelected, imgui.ColSliderGrab, imgui.ColTextSelectedBg,
		},
		highlight: {imgui.ColCheckMark, imgui.ColSliderGrabActive, imgui.ColPlotLines},
		{W: 0.55}: {imgui.ColModalWindowDimBg},
	} {
		for _, use := range uses {
			colors[use] = color
		}
	}
	style.SetColors(&colors)
}
