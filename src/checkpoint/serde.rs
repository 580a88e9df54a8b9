//! A checkpoint serializes as its text form, so it keeps its version and checksum in any format.

use alloc::string::String;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Checkpoint;

/// As one string: the text form.
///
/// ```
/// use backtrail::{checkpoint::Checkpoint, prelude::*, queens::Queens};
///
/// let checkpoint = DepthFirst::new().run(Queens::new(8)?).checkpoint("8 queens");
/// let json = serde_json::to_string(&checkpoint)?;
/// assert_eq!(serde_json::from_str::<Checkpoint>(&json)?, checkpoint);
///
/// let altered = serde_json::from_str::<Checkpoint>(&json.replace("solutions 0", "solutions 1"));
/// assert!(altered.unwrap_err().to_string().contains("altered"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Checkpoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Checkpoint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(D::Error::custom)
    }
}
