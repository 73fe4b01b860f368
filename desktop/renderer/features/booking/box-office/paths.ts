export const BOX_OFFICE_PATH = '/admin/abendkasse';
