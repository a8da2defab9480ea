//! An input that users give either by the name of a built-in one, or as a file.

use std::sync::OnceLock;

use crate::error::Result;
use crate::source::Source;

/// What a file describes, of which some examples are built in.
pub trait BuiltIn: Sized {
    /// An enum of the examples.
    type Name: Copy;

    /// The file of an example.
    fn text(name: Self::Name) -> &'static str;

    /// Reads a file. It must accept every example.
    fn read(source: &Source) -> Result<Self>;
}

/// The field behind two parameters, of which a valid instance has one: [`name_mut`](Self::name_mut)
/// is for a [`param`](crate::Describe::param), and [`read`](Self::read) for a [`file`](crate::Describe::file).
#[derive(Clone, Debug)]
pub struct BuiltInOrFile<T: BuiltIn> {
    name: Option<T::Name>,
    /// What the name stands for. It is read when it is first needed.
    example: OnceLock<T>,
    file: Option<T>,
}

impl<T: BuiltIn> Default for BuiltInOrFile<T> {
    fn default() -> Self {
        Self { name: None, example: OnceLock::new(), file: None }
    }
}

impl<T: BuiltIn> BuiltInOrFile<T> {
    /// A built-in example.
    pub fn named(name: T::Name) -> Self {
        Self { name: Some(name), ..Self::default() }
    }

    /// What a file describes.
    pub fn of_file(source: &Source) -> Result<Self> {
        Ok(Self { file: Some(T::read(source)?), ..Self::default() })
    }

    /// The example's name, to be set.
    pub fn name_mut(&mut self) -> &mut Option<T::Name> {
        self.example.take();
        &mut self.name
    }

    /// Takes in a file.
    pub fn read(&mut self, source: &Source) -> Result<()> {
        self.file = Some(T::read(source)?);
        Ok(())
    }

    /// How many of the two have been given.
    pub fn given(&self) -> usize {
        usize::from(self.name.is_some()) + usize::from(self.file.is_some())
    }

    /// The one that has been given. It panics if neither has.
    pub fn get(&self) -> &T {
        let Some(name) = self.name else {
            return self.file.as_ref().expect("a valid instance has a name or a file");
        };
        let read = || T::read(&Source::new("built in", T::text(name)));
        self.example.get_or_init(|| read().expect("the built-in files are sound"))
    }
}
