//! Saves a picture, so that a person can look at it.

use shades_core::glam::Vec4;

/// An uncompressed RGB file. `pixels` are linear, and their first row is at the bottom.
pub fn encode(width: u32, pixels: &[Vec4]) -> Vec<u8> {
    let rows = pixels.chunks(width as usize).rev().map(|row| {
        let channels = row.iter().flat_map(|pixel| pixel.truncate().to_array());
        [0].into_iter().chain(channels.map(|linear| (linear.powf(1.0 / 2.2) * 255.0) as u8)).collect()
    });
    let rows: Vec<Vec<u8>> = rows.collect();
    let header = [&width.to_be_bytes()[..], &(rows.len() as u32).to_be_bytes(), &[8, 2, 0, 0, 0]].concat();
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunk(b"IHDR", &header), chunk(b"IDAT", &zlib(&rows)), chunk(b"IEND", &[])].concat()
}

fn zlib(blocks: &[Vec<u8>]) -> Vec<u8> {
    let mut stream = vec![0x78, 0x01];
    for (index, block) in blocks.iter().enumerate() {
        let len = u16::try_from(block.len()).unwrap();
        stream.push((index + 1 == blocks.len()).into());
        stream.extend([&len.to_le_bytes()[..], &(!len).to_le_bytes(), block].concat());
    }
    let (low, high) = blocks.iter().flatten().fold((1, 0), |(low, high), &byte| {
        let low = (low + u32::from(byte)) % 65_521;
        (low, (high + low) % 65_521)
    });
    stream.extend((high << 16 | low).to_be_bytes());
    stream
}

fn chunk(kind: &[u8], data: &[u8]) -> Vec<u8> {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    let crc = kind.iter().chain(data).fold(u32::MAX, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    [&(data.len() as u32).to_be_bytes(), kind, data, &(!crc).to_be_bytes()].concat()
}
