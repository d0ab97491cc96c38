package engine

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
)

func TestATeamDoesEachTaskOnceAndNoWorkerTwoAtATime(t *testing.T) {
	for _, workers := range []int{1, 2, 3, 8} {
		for _, tasks := range []int{0, 1, 2, 7, 500} {
			t.Run(fmt.Sprint(workers, " workers, ", tasks, " tasks"), func(t *testing.T) {
				done, busy := make([]atomic.Int32, tasks), make([]atomic.Bool, workers)
				team := Team{Do: func(worker, task int) {
					if busy[worker].Swap(true) {
						t.Errorf("worker %d has two tasks", worker)
					}
					done[task].Add(1)
					busy[worker].Store(false)
				}}
				const runs = 20
				for range runs {
					team.Run(workers, tasks)
				}
				for task := range done {
					if times := done[task].Load(); times != runs {
						t.Fatalf("task %d was done %d times in %d runs", task, times, runs)
					}
				}
			})
		}
	}
}

// Each task waits for all the others, those of other teams too. That ends only if every worker has a goroutine.
func TestTeamsAtOnceEachGetAllTheirWorkers(t *testing.T) {
	const teams, workers = 3, 4
	var started, finished sync.WaitGroup
	var met atomic.Int32
	started.Add(teams * workers)
	for range teams {
		finished.Go(func() {
			team := Team{Do: func(_, _ int) {
				started.Done()
				started.Wait()
				met.Add(1)
			}}
			team.Run(workers, workers)
		})
	}
	finished.Wait()
	if met.Load() != teams*workers {
		t.Errorf("%d tasks ended", met.Load())
	}
}

// The first task ends only after all the others, among them the rest of its own worker's share.
func TestIdleWorkersTakeOverAStalledShare(t *testing.T) {
	const tasks = 10
	var others sync.WaitGroup
	others.Add(tasks - 1)
	doneBy := make([]int, tasks)
	team := Team{Do: func(worker, task int) {
		doneBy[task] = worker
		if task == 0 {
			others.Wait()
		} else {
			others.Done()
		}
	}}
	team.Run(2, tasks)
	if doneBy[0] == doneBy[1] {
		t.Errorf("the tasks were done by the workers %v", doneBy)
	}
}
