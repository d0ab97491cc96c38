//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
)

// drawBrowser is the file dialog.
func drawBrowser(u *ui) {
	listing := u.state.Browser
	form := listing.Form
	isAppearing := imgui.IsWindowAppearing()
	imgui.TextUnformatted(listing.Title)
	if folder := drawFolderRow(u, listing.Dir); folder != "" {
		u.send(workbench.EnterFolder(folder))
	}
	imgui.SetNextItemWidth(-110 * u.scale)
	u.text("##filter", "Search", &form.Filter, 0)
	u.tooltip("List only the names that contain this.")
	imgui.SameLine()
	u.checkbox("All files", &form.ShowAll)
	u.tooltip("List hidden files too, and those of no known format.")
	accepted := drawFileList(u, listing, &form.Name)

	imgui.SetNextItemWidth(-150 * u.scale)
	if isAppearing {
		imgui.SetKeyboardFocusHere()
	}
	accepted = u.text("##name", "Name", &form.Name, submitsOnEnter) || accepted
	imgui.SameLine()
	verb := "Open"
	if listing.Saving {
		verb = "Save"
	}
	accepted = u.toggle(verb, true, 70) || accepted
	imgui.SameLine()
	canceled := u.toggle("Cancel", false, 68)
	drawBrowserAdvice(listing)

	if form != listing.Form {
		u.send(workbench.FillBrowser(form))
	}
	switch {
	case canceled:
		u.send(workbench.CloseBrowser())
	case accepted:
		u.send(workbench.AcceptBrowser())
	}
}

// drawFolderRow returns the folder that the user wants to go to, or "".
func drawFolderRow(u *ui, dir string) (entered string) {
	places := []struct{ label, folder, tip string }{
		{"Up", "..", "Go to the folder above this one."},
		{"Home", "~", "Go to your home folder."},
		{"Golly", gollyPatterns(), "Go to the patterns that came with Golly."},
	}
	for _, place := range places {
		if place.folder == "" {
			continue
		}
		if u.button(place.label) {
			entered = place.folder
		}
		u.tooltip(place.tip)
		u.sameLineAfter(2)
	}
	u.sameLineAfter(8)
	imgui.AlignTextToFramePadding()
	if imgui.CalcTextSize(dir).X > imgui.ContentRegionAvail().X {
		dir = "…/" + filepath.Base(dir)
	}
	coloredText(dimText, dir)
	return entered
}

var gollyPatterns = sync.OnceValue(files.PatternsDir)

func drawFileEntry(u *ui, entry files.Entry, isMarked bool) (clicked bool) {
	const flags = imgui.SelectableFlagsAllowDoubleClick | imgui.SelectableFlagsNoAutoClosePopups
	label := asLabel(entry.Name)
	if entry.IsDir {
		label += "/"
		imgui.PushStyleColorVec4(imgui.ColText, highlight)
		defer imgui.PopStyleColor()
	}
	clicked = imgui.SelectableBoolV(label, isMarked, flags, imgui.Vec2{})
	u.remember(label)
	return clicked
}

// drawFileList puts the name of a file that is clicked in name, and reports a double click.
func drawFileList(u *ui, listing files.Listing, name *string) (accepted bool) {
	below := imgui.FrameHeightWithSpacing() + 2*imgui.TextLineHeightWithSpacing() // the name, and the advice
	imgui.BeginChildStrV("list", imgui.Vec2{Y: -below}, imgui.ChildFlagsBorders, 0)
	defer imgui.EndChild()
	for _, entry := range listing.Entries {
		switch clicked := drawFileEntry(u, entry, entry.Name == *name); {
		case clicked && entry.IsDir:
			u.send(workbench.EnterFolder(entry.Name))
		case clicked:
			*name = entry.Name
			accepted = imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
		}
	}
	return accepted
}

func drawBrowserAdvice(listing files.Listing) {
	switch {
	case listing.Error != "":
		paragraph(errorRed, listing.Error)
	case listing.Saving:
		others := slices.DeleteFunc(listing.Suffixes, func(suffix string) bool { return suffix == files.SavedSuffix })
		const advice = "The extension picks the format: " + files.SavedSuffix + " keeps everything; or "
		paragraph(dimText, advice+strings.Join(others, " "))
	}
}
