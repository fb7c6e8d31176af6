import type { Phrasebook } from "./phrasebook.ts";

export const id: Phrasebook = {
  thanksForReport: "Halo Kak, terima kasih atas laporannya.",
  greeting: "Halo Kak, ada kabar singkat dari kami.",
  youReported: (words) => `Laporannya sudah kami catat: “${words}”.`,
  looking: "Saat ini sedang kami periksa.",
  stillLooking: "Kendala ini masih kami periksa.",
  pleaseTell: "Supaya lebih cepat kami telusuri, boleh dibantu kirimkan:",
  ask: {
    version: "versi aplikasi, serta perangkat atau browser yang dipakai",
    steps: "langkah-langkah yang dilakukan sebelum kendalanya muncul",
    logs: "screenshot atau pesan error yang tampil, dan kira-kira jam kejadiannya",
    anything: "contoh kejadian terbaru, dan kira-kira jam kejadiannya",
  },
  willUpdate: "Kami kabari lagi di sini begitu ada perkembangan.",
};
