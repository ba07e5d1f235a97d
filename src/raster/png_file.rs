//! PNG files, to and from bytes of eight bits a channel.

use png::{BitDepth, ColorType, Compression, DecodingError, EncodingError, Transformations};

use super::Size;

/// A PNG file whose header has been read, so that its size can be refused before it is decoded.
pub struct PngFile<'a>(png::Reader<&'a [u8]>);

impl<'a> PngFile<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, DecodingError> {
        let mut decoder = png::Decoder::new(file);
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.read_info().map(Self)
    }

    pub fn size(&self) -> Size {
        let (width, height) = self.0.info().size();
        Size::new(width as usize, height as usize)
    }

    /// One byte a pixel. Of a coloured file, that is the green.
    pub fn grey(self) -> Result<Vec<u8>, DecodingError> {
        Ok(match self.decode()? {
            (bytes, 1) => bytes,
            (bytes, channels) => bytes.chunks_exact(channels).map(|pixel| rgb(pixel)[1]).collect(),
        })
    }

    /// Opaque pixels, as a surface holds them.
    pub fn colours(self) -> Result<Vec<u32>, DecodingError> {
        let (bytes, channels) = self.decode()?;
        let pack = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([255, red, green, blue]);
        Ok(bytes.chunks_exact(channels).map(rgb).map(pack).collect())
    }

    /// The bytes, and how many make a pixel.
    fn decode(mut self) -> Result<(Vec<u8>, usize), DecodingError> {
        let mut bytes = vec![0; self.0.output_buffer_size()];
        let frame = self.0.next_frame(&mut bytes)?;
        Ok((bytes, frame.color_type.samples()))
    }
}

/// Takes grey or red, green and blue, with or without alpha.
fn rgb(pixel: &[u8]) -> [u8; 3] {
    match *pixel {
        [red, green, blue, ..] => [red, green, blue],
        _ => [pixel[0]; 3],
    }
}

pub fn encode_png(bytes: &[u8], size: Size, kind: ColorType) -> Result<Vec<u8>, EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.width as u32, size.height as u32);
    encoder.set_color(kind);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(Compression::Fast);
    encoder.set_adaptive_filter(png::AdaptiveFilterType::Adaptive);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    writer.finish()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_reads_the_same_whichever_channels_it_was_saved_with() {
        let cases: [(ColorType, &[u8], [u32; 2]); 4] = [
            (ColorType::Grayscale, &[2, 5], [0xff020202, 0xff050505]),
            (ColorType::GrayscaleAlpha, &[2, 9, 5, 9], [0xff020202, 0xff050505]),
            (ColorType::Rgb, &[1, 2, 3, 4, 5, 6], [0xff010203, 0xff040506]),
            (ColorType::Rgba, &[1, 2, 3, 9, 4, 5, 6, 9], [0xff010203, 0xff040506]),
        ];
        for (kind, bytes, colours) in cases {
            let file = encode_png(bytes, Size::new(2, 1), kind).unwrap();
            let open = || PngFile::open(&file).unwrap();
            assert_eq!(open().size(), Size::new(2, 1));
            assert_eq!(open().grey().unwrap(), [2, 5]);
            assert_eq!(open().colours().unwrap(), colours);
        }
    }
}
