// Package gpu is the engine that steps a bounded world with compute shaders, on a [compute.Device].
//
//	failover   goes on with an engine of the processor's, if the device fails
//	   │
//	mirror     the copies of cells that the processor has: for reading, for edits, and to go on from
//	   │
//	machine    two buffers of bit planes, the present and the next, and the passes that step, count and move them
//	   │
//	queue      cuts passes into short dispatches, and hands them to the device in batches
//
// The shaders are in shaders/engine. That of the step is written from the rule's circuit, as the processor's kernels
// are. Each of its threads steps a column of 32-cell words along the last axis, and keeps their partial sums in
// registers. What gates cannot do quickly comes to them as planes: a long sum from passes of its own, and a field
// from the processor.
//
// No shader knows the world's size or edges when it is compiled. So the check against the processor, on a small
// world, runs the very programs that the real one will.
package gpu
