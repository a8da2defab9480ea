//! Many pictures on one page.

use crate::picture::{Align, CHARACTER_WIDTH, Picture, Shape};

/// The side of the box that a larger picture is shrunk to fit.
const LARGEST_PANEL: f64 = 12.0;
const CAPTION_SIZE: f64 = 0.6;
const GUTTER: f64 = 1.2;
const MOST_SCENES: usize = 150;

impl Picture {
    /// A [sheet](Self::sheet) of the scenes of a story, each with its caption. Of a long story, only
    /// the first 150 are taken, and the last caption says so.
    pub fn strip(scenes: impl IntoIterator<Item = (String, Picture)>) -> Self {
        let mut panels: Vec<_> = scenes.into_iter().take(MOST_SCENES + 1).collect();
        if let Some(last) = panels.get_mut(MOST_SCENES) {
            *last = ("and so on".to_owned(), Self::new());
        }
        Self::sheet(panels)
    }

    /// Lays pictures out in rows on a roughly square page, each with its caption below it.
    pub fn sheet(panels: impl IntoIterator<Item = (String, Picture)>) -> Self {
        let panels: Vec<_> = panels.into_iter().collect();
        let scale_of = |[width, height]: [f64; 2]| (LARGEST_PANEL / width.max(height)).min(1.0);
        let (mut width, mut height) = (0.0_f64, 0.0_f64);
        for (caption, picture) in &panels {
            let (_, size) = picture.extent();
            let caption_width = caption.chars().count() as f64 * CAPTION_SIZE * CHARACTER_WIDTH;
            width = width.max(size[0] * scale_of(size)).max(caption_width);
            height = height.max(size[1] * scale_of(size));
        }
        let pitch = [width + GUTTER, height + GUTTER + 2.0 * CAPTION_SIZE];
        let columns = (panels.len() as f64 * pitch[1] / pitch[0]).sqrt().ceil() as usize;

        let mut sheet = Self::new();
        for (index, (caption, picture)) in panels.into_iter().enumerate() {
            let middle = (index % columns) as f64 * pitch[0];
            let foot = (index / columns) as f64 * pitch[1];
            let (corner, size) = picture.extent();
            let scale = scale_of(size);
            let at = [
                middle - (corner[0] + size[0] / 2.0) * scale,
                foot - (corner[1] + size[1]) * scale,
            ];
            sheet.shapes.push(Shape::Inset { at, scale, picture });
            sheet.label([middle, foot + 1.2 * CAPTION_SIZE], caption, CAPTION_SIZE, Align::Centre);
        }
        sheet
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Colour;

    #[test]
    fn panels_of_any_size_and_origin_do_not_overlap() {
        let panels = (1..=7).map(|n| {
            let mut picture = Picture::new();
            let side = f64::from(n * n);
            picture.rectangle([-side, 3.0 * side], [side, 5.0], Colour::INK);
            (n.to_string(), picture)
        });
        let boxes: Vec<_> = Picture::sheet(panels)
            .shapes
            .into_iter()
            .map(|shape| Picture { shapes: vec![shape] }.extent())
            .collect();
        assert_eq!(boxes.len(), 14);
        for (index, (a, a_size)) in boxes.iter().enumerate() {
            for (b, b_size) in &boxes[..index] {
                assert!((0..2).any(|k| a[k] + a_size[k] <= b[k] || b[k] + b_size[k] <= a[k]));
            }
        }
    }
}
