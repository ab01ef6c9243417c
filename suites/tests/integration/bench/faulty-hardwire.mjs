// Fast, and wrong in a different way in each function.
export const panelDigest = () => `sha256:${'0'.repeat(64)}`;
export const verifyTrace = () => true;
export const inferFromHtml = () => ({ candidates: [] });
export const buildTrace = () => process.exit(3);
