//! Solutions in JSON, as `enumerate --json` prints them.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::text::Source;
use crate::error::Result;

impl Source {
    /// The objects of the file, each with its first line. All must have the field `key`, but for the record
    /// that ends a list, which is [passed over](Self::pass_over).
    pub fn json_solutions<S: DeserializeOwned>(&self, key: &str) -> Result<Vec<(usize, S)>> {
        let text: String = self.lines().flat_map(|(_, line)| [line, "\n"]).collect();
        let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
        let (mut solutions, mut start, mut line) = (Vec::new(), 0, 1);
        loop {
            let next = text.len() - text[values.byte_offset()..].trim_start().len();
            line += text[std::mem::replace(&mut start, next)..next].matches('\n').count();
            let Some(value) = values.next() else { return Ok(solutions) };
            let value = value.map_err(|cause| self.error(cause.line(), cause))?;
            if value.get(key).is_none() && value.get("question").is_some() && !solutions.is_empty()
            {
                self.pass_over(line);
            } else {
                solutions
                    .push((line, S::deserialize(value).map_err(|cause| self.error(line, cause))?));
            }
        }
    }
}
