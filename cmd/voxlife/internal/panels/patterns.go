//go:build cgo && !nopanels && (darwin || (amd64 && (linux || windows)))

package panels

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/voxlife/voxlife/cmd/voxlife/internal/explore"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/document"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/files"
	"github.com/voxlife/voxlife/cmd/voxlife/internal/workbench/tools"
	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/patterns"
)

// A shelf is where the patterns on show come from.
type shelf int

const (
	libraryShelf shelf = iota
	folderShelf
	listShelf
)

type patternsPanel struct {
	search     string
	isDragging bool
	shelf      shelf
	folder     files.Folder
	// list has the patterns of the last file that held several, and listedBy is the last document that had a list.
	list     []patterns.Entry
	listedBy document.ID
}

// takeList shows the patterns of a file that has just been opened, and reports whether there is one.
func (p *patternsPanel) takeList(u *ui) bool {
	list := u.state.Document.Opened().List
	if len(list) == 0 || p.listedBy == u.id() {
		return false
	}
	if isOnShow := len(p.list) > 0 && list[0].Pattern == p.list[0].Pattern; isOnShow {
		return false
	}
	p.list, p.listedBy = list, u.id()
	p.shelf, p.search = listShelf, ""
	return true
}

func (p *patternsPanel) draw(u *ui) {
	if u.toggle("Library", p.shelf == libraryShelf, 0) {
		p.shelf = libraryShelf
	}
	u.tooltip("The patterns that come with Voxlife, to place in this world.")
	u.sameLineAfter(2)
	if u.toggle("Folders", p.shelf == folderShelf, 0) {
		p.shelf = folderShelf
		p.folder.Enter(cmp.Or(p.folder.Dir, gollyPatterns(), "."))
	}
	u.tooltip("Open the pattern files in any folder, starting with Golly's collection if that is installed.")
	if p.list != nil {
		u.sameLineAfter(2)
		if u.toggle("List", p.shelf == listShelf, 0) {
			p.shelf = listShelf
		}
		u.tooltip("Those of the list of creatures, or the catalog, that was last opened.")
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(restOfRow)
	u.text("##search", "Search", &p.search, 0)
	u.tooltip("List only those that have these words.")
	switch p.shelf {
	case libraryShelf:
		p.drawLibrary(u)
	case folderShelf:
		p.drawFolder(u)
	case listShelf:
		p.drawList(u)
	}
}

func (p *patternsPanel) drawList(u *ui) {
	const longestHeading = 80
	imgui.BeginChildStr("list")
	defer imgui.EndChild()
	paragraph(dimText, "Click one to open it, or drag it into this world.")
	index, heading := 0, ""
	for _, entry := range p.list {
		if !explore.HasEveryWord(p.search, entry.Key, entry.Name, entry.Category) {
			continue
		}
		if entry.Category != heading {
			index, heading = 0, entry.Category
			imgui.SeparatorText(asLabel(cutShort(heading, longestHeading)))
		}
		picture := tile{source: entry.Key, name: cmp.Or(entry.Name, entry.Key), pattern: entry.Pattern}
		p.offer(u, picture.draw(u, index), entry.Pattern, workbench.OpenPattern(entry.Pattern))
		about := fmt.Sprintf("%s (%s; %dD)\n%s", entry.Name, entry.Key, entry.Dims, entry.Rule)
		u.tooltip(cutShort(about, longestMessage))
		index++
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
	p.offer(u, clicked, entry.Pattern, workbench.Place(u.id(), entry.Pattern))
	const about = "%s (%s; %s)\n%s\nFinder: %s"
	u.tooltip(fmt.Sprintf(about, entry.Name, entry.Rule, entry.Claim, entry.Comments[0], entry.Author))
}

// offer lets a pattern be dragged from the tile that was just drawn, and sends a command if that was clicked.
func (p *patternsPanel) offer(u *ui, clicked bool, pattern *patterns.Pattern, onClick workbench.Command) {
	switch {
	case !p.isDragging && imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		p.isDragging = true
		u.send(workbench.BeginDragging(u.id(), pattern))
	case p.isDragging && imgui.IsItemDeactivated():
		p.isDragging = false
		u.send(workbench.EndDragging())
	case clicked:
		u.send(onClick)
	}
}
