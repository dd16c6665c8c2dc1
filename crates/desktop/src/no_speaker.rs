//! What stands in for the speaker in a build that has no sound device.

pub struct Speaker {
    problem: Option<String>,
}

impl Speaker {
    pub fn open(_rate: u32) -> Self {
        let problem = "this zeddy was built without its `sound` feature";
        Self {
            problem: Some(problem.into()),
        }
    }

    pub fn play(&mut self, _samples: Vec<f32>) {}

    pub fn take_problem(&mut self) -> Option<String> {
        self.problem.take()
    }
}
