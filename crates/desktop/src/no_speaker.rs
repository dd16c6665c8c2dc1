//! What stands in for the speaker in a build that has no sound device.

pub(crate) struct Speaker {
    problem: Option<String>,
}

impl Speaker {
    pub(crate) fn open(_rate: u32) -> Self {
        let problem = "this zeddy was built without its `sound` feature";
        Self {
            problem: Some(problem.into()),
        }
    }

    pub(crate) fn play(&mut self, _samples: Vec<f32>) {}

    pub(crate) fn take_problem(&mut self) -> Option<String> {
        self.problem.take()
    }
}
