// The build bundles page/main.tsx and page/page.css into these.
export const PAGE_SCRIPT: string;
export const PAGE_STYLE: string;
