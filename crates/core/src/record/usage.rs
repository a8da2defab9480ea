//! The part of a record that is named `run`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::driver::{Limits, Pending};
use crate::terms::Simd;

/// All that may differ between two runs of one question.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub(crate) version: String,
    pub(crate) threads: usize,
    pub(crate) simd: Simd,
    pub(crate) steps: u64,
    pub(crate) seconds: f64,
    pub(crate) cpu_seconds: f64,
    pub(crate) peak_bytes: u64,
    /// Where the inputs are that were too large to embed, by parameter.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) files: BTreeMap<String, PathBuf>,
    /// The generation of the readers that read its inputs. The first gave no number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) readers: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) proof: Option<ProofFile>,
    /// After a merge: the sum of the shares, and a receipt for each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) merged: Option<Pending>,
    /// What the program that saved the record needs in order to resume it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) notes: BTreeMap<String, serde_json::Value>,
}

impl Usage {
    pub(crate) const READERS: u32 = 2;

    pub(crate) fn of(limits: &Limits, threads: usize, steps: u64, simd: Simd) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            threads,
            simd,
            steps,
            seconds: limits.elapsed().as_secs_f64(),
            cpu_seconds: limits.cpu_time().as_secs_f64(),
            peak_bytes: crate::machine::peak_bytes(),
            files: BTreeMap::new(),
            readers: None,
            proof: None,
            merged: None,
            notes: BTreeMap::new(),
        }
    }

    /// Adds an earlier run's time. Its steps are in the searches that it saved.
    pub(crate) fn add(&mut self, earlier: &Self) {
        self.seconds += earlier.seconds;
        self.cpu_seconds += earlier.cpu_seconds;
        self.peak_bytes = self.peak_bytes.max(earlier.peak_bytes);
    }

    /// The threads that the run could use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The vector level that its kernels used.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// The nodes that its searches entered, and the steps of any solver that it called.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Its wall time.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The processor time that the whole process used meanwhile.
    pub fn cpu_seconds(&self) -> f64 {
        self.cpu_seconds
    }

    /// The most memory that the whole process has held.
    pub fn peak_bytes(&self) -> u64 {
        self.peak_bytes
    }

    /// Where the inputs were that the record holds only by their hashes.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.values().map(PathBuf::as_path)
    }

    /// Where it saved a proof, if it did.
    pub fn proof(&self) -> Option<&Path> {
        self.proof.as_ref().map(|file| file.path.as_path())
    }
}

/// Where a record's proof is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProofFile {
    pub(crate) path: PathBuf,
    pub(crate) sha256: String,
}
