//! An input's bytes, unpacked if they are gzip, xz or bzip2. The first bytes tell, not the file's name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::ensure;
use crate::error::{Error, Result};

/// The stated limit on an input, unpacked. Below it, offsets and counts fit in 32 bits.
pub(super) const MOST_BYTES: u64 = 1 << 30;

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) fn name_of(path: &Path) -> String {
    if is_standard_input(path) { "standard input".to_owned() } else { path.display().to_string() }
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let name = name_of(path);
    if is_standard_input(path) {
        return unpack(&name, &mut io::stdin(), MOST_BYTES);
    }
    let mut file = File::open(path).map_err(|cause| unreadable(&name, &cause))?;
    let length = file.metadata().map_err(|cause| unreadable(&name, &cause))?.len();
    within_limit(&name, length, MOST_BYTES)?;
    unpack(&name, &mut file, MOST_BYTES)
}

pub(super) fn unpack(name: &str, input: &mut dyn Read, most: u64) -> Result<Vec<u8>> {
    let mut magic = Vec::new();
    input.take(10).read_to_end(&mut magic).map_err(|cause| unreadable(name, &cause))?;
    let whole: &mut dyn Read = &mut magic.as_slice().chain(input);
    let plain: Box<dyn Read> = match magic[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => {
            Box::new(lzma_rust2::XzReader::new(io::BufReader::new(whole), true))
        }
        // Text may start with BZh too, so the mark of a block, or of the end, must follow.
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', b'&', b'S', b'Y']
        | [b'B', b'Z', b'h', _, 0x17, 0x72, ..] => {
            Box::new(bzip2::read::MultiBzDecoder::new(whole))
        }
        _ => Box::new(whole),
    };
    let mut bytes = Vec::new();
    plain.take(most + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(name, &cause))?;
    within_limit(name, bytes.len() as u64, most).map(|()| bytes)
}

fn within_limit(name: &str, length: u64, most: u64) -> Result<()> {
    ensure!(length <= most, "{name} is over the limit of 1 GiB for an input, unpacked");
    Ok(())
}

fn unreadable(name: &str, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::new(format!("cannot read {name}: it is cut short")),
        _ => Error::new(format!("cannot read {name}: {cause}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `a b\n`, as gzip, xz and bzip2 pack it.
    const PACKED: [&[u8]; 3] = [
        b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\x4b\x54\x48\xe2\x02\x00\xa1\xe9\x8d\x2d\x04\
          \x00\x00\x00",
        b"\xfd\x37\x7a\x58\x5a\x00\x00\x04\xe6\xd6\xb4\x46\x02\x00\x21\x01\x0c\x00\x00\x00\x8f\
          \x98\x41\x9c\x01\x00\x03\x61\x20\x62\x0a\x00\xfe\xf8\xde\x8d\x90\xfd\x9b\x80\x00\x01\
          \x1c\x04\x6f\x2c\x9c\xc1\x1f\xb6\xf3\x7d\x01\x00\x00\x00\x00\x04\x59\x5a",
        b"\x42\x5a\x68\x31\x31\x41\x59\x26\x53\x59\x0a\xe4\xec\xc4\x00\x00\x01\x51\x00\x00\x10\
          \x40\x00\x30\x00\x20\x00\x21\x9a\x68\x33\x4d\x17\x3c\x5d\xc9\x14\xe1\x42\x40\x2b\x93\
          \xb3\x10",
    ];

    fn read(mut bytes: &[u8], most: u64) -> Result<Vec<u8>> {
        unpack("f", &mut bytes, most)
    }

    #[test]
    fn every_member_is_unpacked_and_the_limit_is_on_them_all() {
        for packed in PACKED {
            let twice = packed.repeat(2);
            assert_eq!(read(&twice, 8).unwrap(), b"a b\na b\n");
            assert!(read(&twice, 7).unwrap_err().to_string().contains("over the limit"));
        }
        assert_eq!(read(b"BZh1 BZh2 c\n", 99).unwrap(), b"BZh1 BZh2 c\n");
    }

    #[test]
    fn a_spoilt_file_never_reads_as_other_text() {
        for packed in PACKED {
            for place in 10..packed.len() {
                assert!(read(&packed[..place], 99).is_err(), "{place} of {packed:x?}");
                let mut spoilt = packed.to_vec();
                spoilt[place] ^= 0x10;
                assert!(read(&spoilt, 99).ok().is_none_or(|text| text == b"a b\n"));
            }
        }
    }
}
