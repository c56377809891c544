<template>
  <input class="name" v-model="name" />
  <textarea class="remark" v-model="remark" />
  <scroll-view class="lines" scroll-y style="height: 200px" @scroll="scrolled = $event.detail.scrollTop">
    <view v-for="line in 30" :key="line" style="height: 30px">Line {{ line }}</view>
  </scroll-view>
</template>

<script>
export default {
  data: () => ({ id: "", name: "", remark: "", scrolled: 0 }),
  onLoad({ id }) {
    this.id = id;
  },
};
</script>
