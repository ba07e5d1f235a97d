//! The time that each layer takes, for the benchmark's report.

use std::time::{Duration, Instant};

use crate::raster::Drawing;
use crate::settings::Layer;

/// Adds up one worker's time, while switched on.
#[derive(Default)]
pub struct Timer {
    last: Option<Instant>,
    layers: [Duration; Layer::COUNT],
    compositing: Duration,
}

impl Timer {
    pub fn new(on: bool) -> Self {
        Self { last: on.then(Instant::now), ..Self::default() }
    }

    /// Drops the time since the last lap, which was spent waiting.
    pub fn resume(&mut self) {
        self.last = self.last.map(|_| Instant::now());
    }

    /// Charges the time since the last lap to `layer`.
    pub fn lap(&mut self, layer: Layer) {
        charge(&mut self.last, &mut self.layers[layer as usize]);
    }

    /// The same, and marks `drawing` so that the painting of its last part is charged likewise.
    pub fn lap_drawn(&mut self, layer: Layer, drawing: &mut Drawing) {
        if self.last.is_some() {
            self.lap(layer);
            drawing.mark(layer as usize);
        }
    }

    /// Charges the time since the last lap to the layer of such a mark.
    pub fn lap_painted(&mut self, mark: usize) {
        charge(&mut self.last, &mut self.layers[mark]);
    }

    /// Charges it to putting the layers together.
    pub fn lap_compositing(&mut self) {
        charge(&mut self.last, &mut self.compositing);
    }

    /// Each name with its time, summed over `timers`. Post-processing has no time of its own, since
    /// it is folded into the other layers' colours.
    pub fn totals<'a>(
        timers: impl Iterator<Item = &'a Self> + Clone,
    ) -> Vec<(&'static str, Duration)> {
        let total = |layer: Layer| timers.clone().map(|timer| timer.layers[layer as usize]).sum();
        let timed = Layer::ALL.into_iter().filter(|&layer| layer != Layer::Post);
        let compositing = timers.clone().map(|timer| timer.compositing).sum();
        timed
            .map(|layer| (layer.row().key, total(layer)))
            .chain([("compositing", compositing)])
            .collect()
    }
}

fn charge(last: &mut Option<Instant>, total: &mut Duration) {
    if let Some(last) = last {
        let now = Instant::now();
        *total += now - std::mem::replace(last, now);
    }
}
