//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"slices"
	"strings"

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
	drawFolderRow(u, listing.Dir)
	imgui.SetNextItemWidth(-110 * u.scale)
	u.text("##filter", "Filter", &form.Filter, 0)
	imgui.SameLine()
	u.checkbox("All files", &form.ShowAll)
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

func drawFolderRow(u *ui, dir string) {
	if u.button("Up") {
		u.send(workbench.EnterFolder(".."))
	}
	imgui.SameLine()
	if u.button("Home") {
		u.send(workbench.EnterFolder("~"))
	}
	imgui.SameLine()
	imgui.AlignTextToFramePadding()
	coloredText(dimText, dir)
}

// drawFileList puts the name of a file that is clicked in name, and reports a double click.
func drawFileList(u *ui, listing files.Listing, name *string) (accepted bool) {
	const flags = imgui.SelectableFlagsAllowDoubleClick | imgui.SelectableFlagsNoAutoClosePopups
	below := imgui.FrameHeightWithSpacing() + 2*imgui.TextLineHeightWithSpacing() // the name, and the advice
	imgui.BeginChildStrV("list", imgui.Vec2{Y: -below}, imgui.ChildFlagsBorders, 0)
	defer imgui.EndChild()
	for _, entry := range listing.Entries {
		label := asLabel(entry.Name)
		if entry.IsDir {
			label += "/"
		}
		clicked := imgui.SelectableBoolV(label, entry.Name == *name, flags, imgui.Vec2{})
		u.remember(label)
		switch {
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
