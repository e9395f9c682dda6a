/// A 64-bit FNV-1a hash. Recordings store these, so what it computes never changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        self
    }

    pub(crate) fn number(&mut self, number: impl Into<i64>) -> &mut Self {
        self.bytes(&number.into().to_le_bytes())
    }

    pub(crate) fn numbers<N: Into<i64>>(&mut self, all: impl IntoIterator<Item = N>) -> &mut Self {
        all.into_iter().fold(self, Self::number).bytes(&[0xff])
    }

    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes()).bytes(&[0xff])
    }

    pub(crate) fn value(self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_fnv_vector() {
        assert_eq!(Fingerprint::new().bytes(b"foobar").value(), 0x8594_4171_f739_67e8);
    }
}
