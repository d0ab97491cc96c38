//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
)

type patternsPanel struct {
	search     string
	isDragging bool
	// showsFolder puts a folder's files in place of the library.
	showsFolder bool
	folder      files.Folder
}

func (p *patternsPanel) draw(u *ui) {
	if u.toggle("Library", !p.showsFolder, 0) {
		p.showsFolder = false
	}
	u.tooltip("The patterns that come with Voxlife, to place in this world.")
	u.sameLineAfter(2)
	if u.toggle("Folders", p.showsFolder, 0) {
		p.showsFolder = true
		p.folder.Enter(cmp.Or(p.folder.Dir, gollyPatterns(), "."))
	}
	u.tooltip("Open the pattern files in any folder, starting with Golly's collection if that is installed.")
	imgui.SameLine()
	imgui.SetNextItemWidth(restOfRow)
	u.text("##search", "Search", &p.search, 0)
	u.tooltip("List only those that have these words.")
	if p.showsFolder {
		p.drawFolder(u)
	} else {
		p.drawLibrary(u)
	}
}

func (p *patternsPanel) drawFolder(u *ui) {
	entered := drawFolderRow(u, p.folder.Dir)
	if p.folder.Error != "" {
		paragraph(errorRed, p.folder.Error)
	}
	imgui.BeginChildStrV(p.folder.Dir, imgui.Vec2{Y: -imgui.FrameHeightWithSpacing()}, imgui.ChildFlagsBorders, 0)
	entries := p.folder.Matching(p.search, configs.ReadSuffixes())
	if len(entries) == 0 {
		paragraph(dimText, "No patterns here.")
	}
	for _, entry := range entries {
		path := filepath.Join(p.folder.Dir, entry.Name)
		switch clicked := drawFileEntry(u, entry, path == u.state.Document.File); {
		case clicked && entry.IsDir:
			entered = path
		case clicked:
			u.send(workbench.Open(path))
		}
		u.tooltip("Open " + entry.Name)
	}
	imgui.EndChild()
	u.action("file.about", false)
	if entered != "" {
		p.folder.Enter(entered)
		p.search = ""
	}
}

func (p *patternsPanel) drawLibrary(u *ui) {
	imgui.BeginChildStr("library")
	defer imgui.EndChild()
	paragraph(dimText, "Drag one into the world, or click it and then its place.")
	suited, others := tools.Palette(u.state.Document, p.search)
	p.drawEntries(u, suited, "")
	p.drawEntries(u, others, ", for other rules")
	if len(suited)+len(others) == 0 {
		paragraph(dimText, "Nothing matches.")
	}
}

// drawEntries gives each category a heading, with a remark after it.
func (p *patternsPanel) drawEntries(u *ui, entries []patterns.Entry, remark string) {
	index := 0
	for i, entry := range entries {
		if i == 0 || entry.Category != entries[i-1].Category {
			imgui.SeparatorText(strings.ToUpper(entry.Category[:1]) + entry.Category[1:] + "s" + remark)
			index = 0
		}
		p.drawEntry(u, index, entry)
		index++
	}
}

func (p *patternsPanel) drawEntry(u *ui, index int, entry patterns.Entry) {
	clicked := tile{source: entry.Key, name: entry.Name}.draw(u, index)
	switch {
	case !p.isDragging && imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		p.isDragging = true
		u.send(workbench.BeginDragging(u.id(), entry.Pattern))
	case p.isDragging && imgui.IsItemDeactivated():
		p.isDragging = false
		u.send(workbench.EndDragging())
	case clicked:
		u.send(workbench.Place(u.id(), entry.Pattern))
	}
	const about = "%s (%s; %s)\n%s\nFinder: %s"
	u.tooltip(fmt.Sprintf(about, entry.Name, entry.Rule, entry.Claim, entry.Comments[0], entry.Author))
}
