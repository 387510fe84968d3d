/** The module that reads images, as `unpack` takes it. It too is loaded only if wanted. */

declare const IMAGES_PACKED: string;

export default IMAGES_PACKED as string;
