package cli

import (
	"slices"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestCounts(t *testing.T) {
	for text, want := range map[string]count{
		"15": 15, "1,500": 1500, "12_345_678": 12345678, "1e6": 1e6, "1,000e3": 1e6, "2^20": 1 << 20, "010": 10,
	} {
		var got count
		if err := got.Set(text); err != nil || got != want {
			t.Errorf("%q gives %d (%v), want %d", text, got, err, want)
		}
	}
	for _, text := range []string{
		"1,5", "1_5", "1,50", "1,5000", "0,500", "1000,000", ",100", "100,", "1,000_000",
		"1e1,0", "2^6_0", "1.5", "2^63", "",
	} {
		var got count
		if got.Set(text) == nil {
			t.Errorf("%q gives %d", text, got)
		}
	}
}

func TestByteSizes(t *testing.T) {
	for text, want := range map[string]byteSize{
		"4G": 4 << 30, "4Gi": 4 << 30, "4GiB": 4 << 30, "4GB": 4e9, "1.5 gib": 3 << 29, ".5k": 512, "2kB": 2000,
		"100": 100, "100B": 100, "100iB": 100, "1P": 1 << 50, "1,024MiB": 1 << 30,
	} {
		var got byteSize
		if err := got.Set(text); err != nil || got != want {
			t.Errorf("%q gives %d (%v), want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"1,5G", "0", "0.1", "-1G", "1.2.3G", "lots", "8192P", "99999999P", "G", ""} {
		var got byteSize
		if got.Set(text) == nil {
			t.Errorf("%q gives %d", text, got)
		}
	}
}

func TestNoNumberFlagDropsASeparator(t *testing.T) {
	root := newRootCommand()
	numbers := 0
	for _, command := range append(root.Commands(), root) {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			// These take text, which is parsed later.
			if slices.Contains([]string{"string", "stringArray", "func", "boolfunc"}, flag.Value.Type()) {
				return
			}
			numbers++
			for _, text := range []string{"1,5", "1_5"} {
				if flag.Value.Set(text) == nil {
					t.Errorf("%s --%s %s gives %s", command.Name(), flag.Name, text, flag.Value)
				}
			}
		})
	}
	if numbers == 0 {
		t.Error("no flag was tried")
	}
	width := root.Flags().Lookup("width").Value
	if err := width.Set("1,920"); err != nil || width.String() != "1920" {
		t.Errorf("--width 1,920 gives %s (%v)", width, err)
	}
}

func TestADoubleClickIsNotRefused(t *testing.T) {
	newRootCommand()
	if cobra.MousetrapHelpText != "" {
		t.Errorf("started from Explorer, the program would print %q and exit", cobra.MousetrapHelpText)
	}
}
