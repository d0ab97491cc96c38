package workbench

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/voxlife/voxlife/configs"
	"github.com/voxlife/voxlife/world"
	"github.com/voxlife/voxlife/world/space"
)

// A watcher follows the open configs. It watches their folders, since many editors save by renaming a new file over the old.
type watcher struct{ *fsnotify.Watcher }

func (w *watcher) close() {
	if w != nil {
		_ = w.Close()
	}
}

// settleTime lets an editor finish writing.
const settleTime = 80 * time.Millisecond

func (b *Workbench) watch() {
	b.watcher.close()
	b.watcher = nil
	reloads := map[string]*time.Timer{}
	for _, d := range b.documents {
		if d == nil || d.Config.Path == "" {
			continue
		}
		path, _ := filepath.Abs(d.Config.Path)
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		reloads[path] = time.AfterFunc(time.Hour, func() { b.sim.reply(func() { b.reload(d) }) })
		reloads[path].Stop()
	}
	if len(reloads) == 0 {
		return
	}
	events, err := fsnotify.NewWatcher()
	for path := range reloads {
		if err == nil {
			b.watcher, err = &watcher{events}, events.Add(filepath.Dir(path))
		}
	}
	if err != nil {
		b.Fail(fmt.Errorf("changes to the config cannot be followed: %w", err))
		return
	}
	go func() {
		for {
			select {
			case event, open := <-events.Events:
				if !open {
					return
				}
				if reload := reloads[event.Name]; reload != nil && event.Op != fsnotify.Chmod {
					reload.Reset(settleTime)
				}
			case err := <-events.Errors:
				if err != nil {
					b.sim.reply(func() { b.Fail(fmt.Errorf("a change to the config may have been missed: %w", err)) })
				}
			}
		}
	}()
}

// reload applies a document's config again. A new rule, topology or view applies to the running world; a new seed restarts it.
func (b *Workbench) reload(d *Document) {
	old, overrides := *d.Config, d.overrides
	var config *configs.Config
	var broken error
	b.do(func(*session) error {
		if config, broken = configs.Load(old.Path, overrides); broken != nil {
			return nil
		}
		s := d.session
		if sameSeed(&old, config) && config.Topology.Dims() == s.world.Topology().Dims() {
			broken = s.adapt(s.present(), func(setup *world.Setup) { setup.Topology, setup.Rule = config.Topology, config.Rule })
		} else {
			broken = s.replace(setupOf(config, s.world.Setup().Options))
		}
		return nil
	}, func() {
		if broken != nil {
			d.ConfigError = broken.Error()
			return
		}
		if dims := config.Topology.Dims(); config.View.Settings(dims).TOML() != old.View.Settings(dims).TOML() {
			camera := d.View.Camera
			if d.View = config.View; config.View.Camera == old.View.Camera && config.View.Layout == old.View.Layout {
				d.View.Camera = camera
			}
		}
		d.Config, d.ConfigError = config, ""
		b.Tell("Applied %s", filepath.Base(old.Path))
	})
}

func sameSeed(a, b *configs.Config) bool {
	_, aSoup := a.Cells.(space.Soup)
	_, bSoup := b.Cells.(space.Soup)
	if a.Cells == nil || b.Cells == nil || aSoup || bSoup {
		return aSoup == bSoup && (a.Cells == nil) == (b.Cells == nil) && (!aSoup || a.Cells == b.Cells)
	}
	x, errA := space.Collect(a.Cells, a.Topology.Dims(), maxCopyBytes)
	y, errB := space.Collect(b.Cells, b.Topology.Dims(), maxCopyBytes)
	if errA != nil || errB != nil {
		return a.Cells.Bounds() == b.Cells.Bounds()
	}
	return x.Equal(y)
}
