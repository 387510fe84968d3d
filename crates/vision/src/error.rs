//! Why an image gives no reading.

/// Why an image gives no reading. No message names a flag or a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file has more than `MAX_BYTES`.
    #[error("the image is over the limit of 50 MB")]
    TooManyBytes,
    /// The image has more than [`MAX_PIXELS`](crate::MAX_PIXELS).
    #[error("the image is over the limit of 120 megapixels")]
    TooManyPixels,
    /// The file is of another format.
    #[error("this is not a PNG, JPEG or WebP image")]
    OtherFormat,
    /// The decoder failed, with this message.
    #[error("the image is damaged: {0}")]
    Damaged(String),
    /// The bytes do not fill the width and the height.
    #[error("pixels must be height x width x 1 to 4 bytes: grey or RGB, with or without alpha")]
    BadPixels,
    /// The crop is not four numbers in the right order.
    #[error("write a crop as left,top,right,bottom in pixels, like 40,300,680,940")]
    BadCrop,
    /// The crop starts outside an image of this width and height.
    #[error("the crop is not inside the image, which is {0}x{1} pixels")]
    CropOutside(u32, u32),
    /// The corners are not those of a convex shape, in order.
    #[error("the corners must go clockwise round the board, from its top left")]
    BadCorners,
    /// The size that was asked for is larger than any that is read.
    #[error("boards are read from images up to 10x10")]
    SizeTooLarge,
    /// Nothing in the image looks like a board.
    #[error("no board was found in the image")]
    NoBoard,
    /// The pieces do not match the finished picture.
    #[error("the board's pieces were not found in the finished picture")]
    OtherPicture,
    /// Every cell holds a tile.
    #[error("the board in the image has no gap")]
    NoGap,
}
